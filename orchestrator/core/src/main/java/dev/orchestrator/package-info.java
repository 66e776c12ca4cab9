/**
 * Operates desktop applications. Start with {@link dev.orchestrator.Desktop}.
 *
 * <p>This package and {@code dev.orchestrator.contract} are the API; the other packages below it are not.
 */
package dev.orchestrator;
