package dev.orchestrator.provider;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class HelperFilesTest {
    @TempDir
    Path cache;

    @Test
    void unpacksIntoAFolderThatOnlyTheUserCanEnter() throws IOException {
        Path helper = unpack();

        assertThat(helper).hasParent(cache.resolve("orchestrator"));
        assertThat(helper.resolve("__main__.py")).isNotEmptyFile();
        assertThat(List.of(mode(helper), mode(helper.getParent()))).containsOnly("rwx------");
    }

    @Test
    void unpacksOnlyOnce() throws IOException {
        Path marked = Files.writeString(unpack().resolve("__main__.py"), "marked");

        assertThat(unpack().resolve("__main__.py")).isEqualTo(marked).hasContent("marked");
    }

    @Test
    void closesACacheFolderThatWasOpenToOthers() throws IOException {
        Path open = Files.createDirectory(cache.resolve("orchestrator"));
        Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));

        assertThat(mode(unpack().getParent())).isEqualTo("rwx------");
    }

    @Test
    void leavesOneCopyWhenSeveralUnpackAtOnce() throws IOException {
        List<Path> helpers = IntStream.range(0, 8)
                .parallel()
                .mapToObj(each -> unpack())
                .distinct()
                .toList();

        try (Stream<Path> left = Files.list(cache.resolve("orchestrator"))) {
            assertThat(left).hasSize(1).containsExactlyElementsOf(helpers);
        }
    }

    private Path unpack() {
        return HelperFiles.unpack("helper-linux.zip", cache.toFile());
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
