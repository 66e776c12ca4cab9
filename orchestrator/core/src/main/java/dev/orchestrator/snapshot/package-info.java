/** Turns a helper's raw elements into the tree that a person would describe, and searches and prints it. */
package dev.orchestrator.snapshot;
