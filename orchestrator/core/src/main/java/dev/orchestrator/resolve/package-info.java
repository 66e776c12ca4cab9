/** Finds, in the live desktop, the window and element that a request names. */
package dev.orchestrator.resolve;
