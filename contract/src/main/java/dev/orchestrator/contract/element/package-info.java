/** The elements of a window, and the ways to name one. */
package dev.orchestrator.contract.element;
