package dev.skep.dialect;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;

/** Runs the cases of {@link DialectTest} as a program, so that they can have another class path. It prints each outcome. */
public final class CasesAlone {
    private CasesAlone() {}

    public static void main(String[] args) throws IOException {
        List<DynamicTest> cases =
                new DialectTest().agreesWithHive(Path.of("").toAbsolutePath()).toList();
        for (DynamicTest each : cases) {
            try {
                each.getExecutable().execute();
                System.out.println("agrees: " + each.getDisplayName());
            } catch (Throwable failure) {
                System.out.println("differs: " + each.getDisplayName() + ": " + failure);
            }
        }
        System.exit(0);
    }
}
