/** The only wiring: one desktop's helper and leases, and the table that sends each method to its handler. */
package dev.orchestrator.engine;
