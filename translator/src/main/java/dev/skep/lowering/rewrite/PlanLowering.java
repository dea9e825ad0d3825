package dev.skep.lowering.rewrite;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.function.Environment;
import dev.skep.lowering.cost.ScanSizes;
import dev.skep.plan.Rel;
import dev.skep.settings.QuerySettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs each {@link Rewrite} in turn. Use one for all the plans of a statement. */
public final class PlanLowering {
    private final Rewriting context;
    private final List<Rewrite> rewrites;

    /** For a statement that is not run, and so without the rewrites that go by size. */
    public PlanLowering(Environment environment) {
        this(environment, null);
    }

    public PlanLowering(Environment environment, @Nullable ScanSizes sizes) {
        List<String> disabled = environment.settings().get(QuerySettings.DISABLED_REWRITES);
        List<String> known = Rewrite.ALL.stream().map(Rewrite::name).toList();
        for (String name : disabled) {
            if (!known.contains(name)) {
                throw new SkepException(
                                Code.INVALID_SETTING,
                                "%s names '%s', which is no rewrite"
                                        .formatted(QuerySettings.DISABLED_REWRITES.key(), name))
                        .suggesting(name, known);
            }
        }
        this.context = new Rewriting(environment, sizes);
        this.rewrites = Rewrite.ALL.stream()
                .filter(rewrite -> !disabled.contains(rewrite.name()) && (sizes != null || !rewrite.goesBySize()))
                .toList();
    }

    /** With assertions on, as in the tests, the plan is checked before the first rewrite and after each. */
    public Rel lower(Rel analysed) {
        Rel plan = analysed;
        assert PlanCheck.passes(plan, analysed, "analysis");
        for (Rewrite rewrite : rewrites) {
            plan = rewrite.rule().apply(plan, context);
            assert PlanCheck.passes(plan, analysed, rewrite.name());
        }
        return plan;
    }
}
