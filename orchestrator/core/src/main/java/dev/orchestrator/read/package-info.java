/** The methods that change nothing. */
package dev.orchestrator.read;
