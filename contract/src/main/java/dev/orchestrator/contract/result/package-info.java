/** Replies, and the labels that say what an action proved. */
package dev.orchestrator.contract.result;
