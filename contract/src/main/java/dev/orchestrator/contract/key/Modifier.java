package dev.orchestrator.contract.key;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.orchestrator.contract.Spelling;
import dev.orchestrator.contract.WireName;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A key that is held while another is pressed. */
public enum Modifier implements WireName {
    CTRL,
    SHIFT,
    ALT,
    /** The Windows, Super or Command key. */
    META,
    /** Command on macOS and Control elsewhere. */
    CMDORCTRL;

    private static final Map<String, Modifier> ALIASES = Map.of(
            "control",
            CTRL,
            "option",
            ALT,
            "opt",
            ALT,
            "cmd",
            META,
            "command",
            META,
            "super",
            META,
            "win",
            META,
            "commandorcontrol",
            CMDORCTRL);

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Modifier parse(String name) {
        return find(name)
                .orElseThrow(() -> Spelling.unknown(
                        "modifier",
                        name,
                        Stream.of(values()).map(Modifier::wire).toList()));
    }

    static Optional<Modifier> find(String name) {
        String lower = name.strip().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(known -> known.wire().equals(lower))
                .findFirst()
                .or(() -> Optional.ofNullable(ALIASES.get(lower)));
    }
}
