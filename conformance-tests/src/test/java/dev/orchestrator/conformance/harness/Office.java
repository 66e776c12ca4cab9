package dev.orchestrator.conformance.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts LibreOffice without the dialogs of a first run. */
public final class Office {
    private Office() {}

    public static Client launch(Stage stage, String argument) throws IOException {
        Path profile = Files.createDirectories(stage.file(".config/libreoffice/4/user"));
        Files.writeString(profile.resolve("registrymodifications.xcu"), """
                <oor:items xmlns:oor="http://openoffice.org/2001/registry">
                <item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
                <item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="FirstRun"><value>false</value></prop></item>
                <item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.0</value></prop></item>
                </oor:items>
                """);
        Client office =
                stage.launch("command: ['soffice', '--norestore', %s], env: {SAL_USE_VCLPLUGIN: 'gtk3'}", argument);
        office.ask("waitFor", "condition: {locator: {role: 'document'}}, timeoutMs: 60000")
                .ok();
        return office;
    }
}
