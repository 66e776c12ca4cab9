/** Starts an OS's helper, keeps it alive, and exchanges the protocol's lines with it. */
package dev.orchestrator.provider;
