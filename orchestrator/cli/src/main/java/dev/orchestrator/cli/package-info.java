/** The {@code orchestrator} command. */
package dev.orchestrator.cli;
