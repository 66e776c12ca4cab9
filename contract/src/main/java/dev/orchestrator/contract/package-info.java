/** What callers see, the same on every OS: the methods, their errors, and how both are written as JSON. */
package dev.orchestrator.contract;
