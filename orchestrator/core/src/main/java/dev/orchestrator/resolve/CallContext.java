package dev.orchestrator.resolve;

import java.nio.file.Path;
import java.util.Map;

/**
 * Where a request comes from. Interrupting its thread cancels it.
 *
 * @param folder what relative paths are relative to
 * @param environment what a launched application inherits
 */
public record CallContext(Path folder, Map<String, String> environment) {}
