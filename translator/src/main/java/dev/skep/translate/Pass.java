package dev.skep.translate;

import dev.skep.catalog.Catalog;
import dev.skep.dialect.Dialect;
import dev.skep.dryrun.DryRun;
import dev.skep.dryrun.OfflineCatalog;
import dev.skep.dryrun.Step;
import dev.skep.plan.spark.SparkVersion;
import dev.skep.script.Command;
import dev.skep.script.ScriptException;
import dev.skep.script.SourceStatement;
import dev.skep.script.Variables;
import dev.skep.settings.QuerySettings;
import dev.skep.settings.Settings;
import dev.skep.translate.language.Printer;
import dev.skep.translate.plain.RuntimeNeed;
import dev.skep.translate.statement.StatementTranslator;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One translation of a script, in which some variables have stand-ins for values. */
final class Pass implements DryRun.Listener {
    /**
     * A statement's code.
     *
     * @param lead the lines before it
     * @param assigns the variable that it sets, with {@code value}
     * @param standIns those that its own text was given
     */
    record Piece(
            List<String> lead,
            String code,
            List<Comments.Inner> comments,
            Variables.@Nullable Reference assigns,
            String value,
            Set<String> standIns) {}

    private final Printer printer;
    private final SparkVersion spark;
    private final StatementTranslator translator;
    private final Set<Variables.Reference> varied;
    private final StandIns standIns;
    private final Deque<Comments> scripts = new ArrayDeque<>();
    private final List<String> lead = new ArrayList<>();
    private final Set<String> given = new HashSet<>();
    private final Set<Variables.Reference> assigned = new HashSet<>();
    private boolean quit;

    final List<Piece> pieces = new ArrayList<>();
    final List<ScriptException> problems = new ArrayList<>();
    final Set<Variables.Reference> used = new LinkedHashSet<>();

    /** The values of the variables that were used before the script set them. */
    final Map<Variables.Reference, String> fromOutside = new LinkedHashMap<>();

    final OfflineCatalog tables;

    Pass(
            Translator.Options options,
            String file,
            byte[] script,
            Catalog known,
            Set<Variables.Reference> varied,
            Printer printer) {
        this.printer = printer;
        this.spark = options.spark();
        this.translator = new StatementTranslator(printer, options.withRuntime());
        this.varied = varied;
        this.standIns = new StandIns(new String(script, StandardCharsets.UTF_8));
        this.tables = new OfflineCatalog(standIns.over(known));
        DryRun replay = new DryRun(tables, options.settings(), options.variables());
        replay.interceptVariables((variable, value) -> value.map(found -> valueOf(variable, found)));
        Map<String, String> carried = new HashMap<>(options.settings());
        carried.keySet().retainAll(options.carried());
        Dialect dialect = new Settings(options.settings()).dialect();
        if (dialect != Dialect.NEWEST) {
            carried.put(QuerySettings.HIVE_VERSION.key(), dialect.toString());
        }
        lead.addAll(translator.start(carried));
        replay.run(file, script, this);
        add("", List.of(), null, "");
    }

    StandIns standIns() {
        return standIns;
    }

    Set<RuntimeNeed> needs() {
        return translator.needs();
    }

    private String valueOf(Variables.Reference variable, String value) {
        used.add(variable);
        if (!assigned.contains(variable)) {
            fromOutside.put(variable, value);
        }
        String standIn = varied.contains(variable) ? standIns.of(variable, value) : value;
        if (varied.contains(variable)) {
            // A value that has no stand-in leaves a mark that no code can match.
            given.add(standIn.equals(value) ? "\0" : standIn);
        }
        return standIn;
    }

    @Override
    public void entering(String file, String text) {
        scripts.push(new Comments(text));
    }

    @Override
    public void leaving() {
        Comments finished = scripts.pop();
        if (!quit && problems.isEmpty()) {
            lead.addAll(finished.atEnd(printer));
        }
    }

    @Override
    public void starting(SourceStatement source) {
        given.clear();
        lead.addAll(scripts.getFirst().before(source, printer));
    }

    @Override
    public void step(Step step) {
        Command command = step.command();
        quit |= command instanceof Command.Quit;
        List<Comments.Inner> comments =
                scripts.getFirst().inside(step.statement().source());
        String code = translator.translate(step.on(spark));
        if (command instanceof Command.Assign assign && assign.value() != null) {
            Variables.Reference variable = Variables.Reference.parse(assign.key(), Variables.Namespace.HIVECONF);
            assigned.add(variable);
            add(code, comments, variable, assign.value());
        } else {
            add(code, comments, null, "");
        }
    }

    @Override
    public void failed(ScriptException failure) {
        problems.add(failure);
    }

    private void add(String code, List<Comments.Inner> comments, Variables.@Nullable Reference assigns, String value) {
        pieces.add(new Piece(List.copyOf(lead), code, comments, assigns, value, Set.copyOf(given)));
        lead.clear();
        given.clear();
    }

    /** Whether this pass's code shows every stand-in, and is the other's once the real values are put back. */
    boolean generalizes(Pass real) {
        return problems.isEmpty()
                && pieces.size() == real.pieces.size()
                && IntStream.range(0, pieces.size()).allMatch(i -> generalizes(pieces.get(i), real.pieces.get(i)));
    }

    private boolean generalizes(Piece piece, Piece real) {
        Map<String, Variables.Reference> variables = standIns.variables();
        // Code that is printed later than its text was read would see a variable's later value.
        boolean stale = variables.entrySet().stream()
                .anyMatch(entry -> piece.code().contains(entry.getKey())
                        && !piece.standIns().contains(entry.getKey())
                        && Collections.frequency(variables.values(), entry.getValue()) > 1);
        return !stale
                && piece.standIns().stream().allMatch(piece.code()::contains)
                && withoutLayout(standIns.restored(piece.code())).equals(withoutLayout(real.code()));
    }

    /** Lines break where the lengths of values make them, and take their comments along. */
    private static String withoutLayout(String code) {
        return code.replaceAll("  (--|#) [^'\"\n]*('s[^'\"\n]*)*(?=\n|$)", "")
                .replaceAll("[\\s,()`]|\"\"\"|\"", "")
                .toLowerCase(Locale.ROOT);
    }
}
