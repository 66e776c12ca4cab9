/** What one caller has been shown and told, which later requests refer to. */
package dev.orchestrator.session;
