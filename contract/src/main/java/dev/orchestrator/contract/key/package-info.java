/** The key syntax, such as {@code ctrl+shift+s}. */
package dev.orchestrator.contract.key;
