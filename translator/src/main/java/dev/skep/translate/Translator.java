package dev.skep.translate;

import dev.skep.catalog.Catalog;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.script.ScriptException;
import dev.skep.script.Variables;
import dev.skep.translate.language.Language;
import dev.skep.translate.language.Printer;
import dev.skep.translate.language.ScriptParameter;
import dev.skep.translate.plain.RuntimeNeed;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Translates scripts one after another. Each sees the tables that those before it leave behind. */
public final class Translator {
    /**
     * @param withRuntime whether the code may call into Skep's jar
     * @param carried the settings that the code must make itself, since Spark's hive-site.xml will not have them
     * @param variables with values of the form that they will have when the code runs
     * @param spark the one that will run the code
     */
    public record Options(
            Language language,
            boolean withRuntime,
            Map<String, String> settings,
            Set<String> carried,
            Map<String, String> variables,
            SparkVersion spark) {
        public Options(
                Language language,
                boolean withRuntime,
                Map<String, String> settings,
                Set<String> carried,
                Map<String, String> variables) {
            this(language, withRuntime, settings, carried, variables, SparkVersion.V4);
        }

        /** @param kept the script's variables that stay variables */
        Printer printer(Set<Variables.Reference> kept) {
            return language.printer(kept, spark);
        }
    }

    /** @param code empty if there are problems */
    public record Translation(String code, List<ScriptException> problems) {}

    private final Options options;
    private Catalog tables;

    /** @param tables is only read */
    public Translator(Options options, Catalog tables) {
        this.options = options;
        this.tables = tables;
    }

    public Translation translate(String file, byte[] script) {
        Catalog known = tables;
        Pass real = new Pass(options, file, script, known, Set.of(), options.printer(Set.of()));
        real.tables.dropTemporaryTables();
        tables = real.tables;
        if (!real.problems.isEmpty()) {
            return new Translation("", List.copyOf(real.problems));
        }
        // A variable stays one if the code for another value differs by that value alone.
        Set<Variables.Reference> kept = new LinkedHashSet<>();
        for (Variables.Reference variable : real.used) {
            Set<Variables.Reference> tried = new LinkedHashSet<>(kept);
            tried.add(variable);
            if (canStay(variable, real)
                    && new Pass(options, file, script, known, tried, options.printer(Set.of())).generalizes(real)) {
                kept.add(variable);
            }
        }
        Printer printer = options.printer(kept);
        Pass pass = kept.isEmpty() ? real : new Pass(options, file, script, known, kept, printer);
        return new Translation(assemble(file, pass, kept, printer), List.of());
    }

    /** Neither language keeps Hive's namespaces apart. */
    private static boolean canStay(Variables.Reference variable, Pass real) {
        return variable.namespace() != Variables.Namespace.SYSTEM
                && variable.name().matches("[A-Za-z]\\w*")
                && real.used.stream()
                                .filter(other -> other.name().equalsIgnoreCase(variable.name()))
                                .count()
                        == 1
                && real.pieces.stream()
                        .filter(piece -> variable.equals(piece.assigns()))
                        .allMatch(
                                piece -> ScriptParameter.Form.of(piece.value()).isPresent());
    }

    private String assemble(String file, Pass pass, Set<Variables.Reference> kept, Printer printer) {
        List<String> lines = new ArrayList<>();
        boolean wasLong = false;
        for (Pass.Piece piece : pass.pieces) {
            Variables.Reference assigns = piece.assigns();
            String code =
                    assigns != null && kept.contains(assigns) ? printer.assign(assigns, piece.value()) : piece.code();
            code = Comments.placed(
                    piece.comments(),
                    printer.withVariables(code, pass.standIns().variables()),
                    printer);
            boolean isLong = code.contains("\n");
            if ((wasLong || isLong) && !piece.lead().contains("")) {
                lines.add("");
            }
            lines.addAll(piece.lead());
            lines.add(code);
            wasLong = isLong;
        }
        String body = String.join("\n", lines).strip();
        List<ScriptParameter> parameters = pass.fromOutside.entrySet().stream()
                .filter(entry -> kept.contains(entry.getKey()))
                .map(entry -> new ScriptParameter(
                        entry.getKey(),
                        ScriptParameter.Form.of(entry.getValue()).orElseThrow()))
                .toList();
        return printer.comment(heading(file, pass, kept)) + "\n" + printer.prelude(pass.needs(), parameters, body)
                + "\n\n" + body + "\n";
    }

    private String heading(String file, Pass pass, Set<Variables.Reference> kept) {
        // Python takes "coding:" in a first comment for the file's encoding.
        StringBuilder heading =
                new StringBuilder("Translated by Skep from " + file.replaceAll("coding(?=[:=])", "coding ")
                        + (options.spark() == SparkVersion.V4 ? "." : " for Spark " + options.spark() + "."));
        if (pass.needs().contains(RuntimeNeed.RUNTIME)) {
            heading.append(" It needs --jars " + options.spark().jar() + ".");
        }
        List<String> fixed = pass.fromOutside.keySet().stream()
                .filter(variable -> !kept.contains(variable))
                .map(Variables.Reference::name)
                .toList();
        if (!fixed.isEmpty()) {
            heading.append(
                    "\nFixed at translation, since the code depends on the value: " + String.join(", ", fixed) + ".");
        }
        return heading.toString();
    }
}
