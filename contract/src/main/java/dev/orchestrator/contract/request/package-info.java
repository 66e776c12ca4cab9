/** Requests. Each type checks itself as it is built, so one that exists is valid. */
package dev.orchestrator.contract.request;
