package dev.skep.lowering.rewrite;

import dev.skep.plan.Scalar;
import java.util.BitSet;
import java.util.List;

/**
 * An order in which to join the tables of a {@link JoinGraph}.
 *
 * @param sides none for a single table, else the left and the right
 * @param implied equalities between the sides that are not written, but follow from those that are
 */
record JoinTree(BitSet tables, List<JoinTree> sides, List<Scalar> implied) {
    static JoinTree of(int table) {
        BitSet one = new BitSet();
        one.set(table);
        return new JoinTree(one, List.of(), List.of());
    }

    JoinTree with(JoinTree right, List<Scalar> implied) {
        BitSet both = (BitSet) tables.clone();
        both.or(right.tables);
        return new JoinTree(both, List.of(this, right), implied);
    }

    int firstTable() {
        return tables.nextSetBit(0);
    }
}
