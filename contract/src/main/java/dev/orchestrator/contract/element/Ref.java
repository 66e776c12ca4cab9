package dev.orchestrator.contract.element;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.orchestrator.contract.ErrorCode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An element's number with the snapshot that showed it, written {@code s8f3k2p9:e8}. */
public record Ref(String snapshotId, int number) {
    private static final Pattern SYNTAX = Pattern.compile("@?(s[0-9a-z]{1,32}):e([0-9]{1,9})");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Ref parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw ErrorCode.INVALID_ARGUMENT.refuse(
                    "A ref is a snapshot id and an element number, such as s8f3k2p9:e8.",
                    "Put the snapshotId in front, or give the number as elementIndex with app.");
        }
        return new Ref(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    @JsonValue
    @Override
    public String toString() {
        return snapshotId + ":e" + number;
    }
}
