package dev.skep.lowering.rewrite;

import dev.skep.plan.Named;
import dev.skep.plan.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values that a new node is to compute, each of them once. */
final class Outputs {
    private final Rewriting context;
    private final Map<Scalar, Named> byValue = new LinkedHashMap<>();

    Outputs(Rewriting context) {
        this.context = context;
    }

    /** The column in which the node gives the value. */
    Scalar add(Scalar value) {
        return new Scalar.Ref(byValue.computeIfAbsent(value, context::named).column());
    }

    List<Named> all() {
        return List.copyOf(byValue.values());
    }
}
