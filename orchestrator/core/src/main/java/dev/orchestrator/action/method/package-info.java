/** What each action does: which rung of the ladder it takes, and what proves it. */
package dev.orchestrator.action.method;
