/** The protocol between Java and an OS's helper. Callers never see it; docs/helper-protocol.md describes it. */
package dev.orchestrator.contract.helper;
