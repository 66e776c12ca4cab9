/** The lower rungs of the ladder: keys and the pointer, sent to a window or used in the foreground. */
package dev.orchestrator.action.input;
