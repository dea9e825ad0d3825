package dev.skep.lowering.rewrite;

import dev.skep.lowering.cost.Size;
import dev.skep.plan.Rel;
import dev.skep.plan.Relational;
import dev.skep.plan.Scalar;
import dev.skep.plan.pruning.Conditions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The keys by which the tables of a {@link JoinGraph} are joined, and how many values each has. Without statistics, a key
 * is taken to be unique in the smallest table that has it. A set of tables is a bit for each.
 */
final class JoinKeys {
    private record Member(Scalar value, int table) {
        boolean isIn(long tables) {
            return (tables >> table & 1) != 0;
        }
    }

    /**
     * @param members values that must all be equal, the one of the largest table first
     * @param isTransitive whether any two of them may be compared
     */
    private record Key(List<Member> members, boolean isTransitive) {
        long tables() {
            long tables = 0;
            for (Member member : members) {
                tables |= 1L << member.table();
            }
            return tables;
        }

        int owner() {
            return members.get(members.size() - 1).table();
        }

        Member largestIn(long tables) {
            for (Member member : members) {
                if (member.isIn(tables)) {
                    return member;
                }
            }
            throw new IllegalArgumentException("none of the tables has the key");
        }
    }

    /**
     * A join in the written order.
     *
     * @param lookups the keys by which it finds at most one row, by all signs
     */
    private record Written(long left, long right, List<Key> keys, List<Key> lookups) {
        boolean allows(long tables) {
            return ((left | right) & ~tables) == 0 || !isJoined(keys, tables) || isJoined(lookups, tables);
        }

        private boolean isJoined(List<Key> by, long tables) {
            for (Key key : by) {
                long joined = key.tables() & tables;
                if ((joined & left) != 0 && (joined & right) != 0) {
                    return true;
                }
            }
            return false;
        }
    }

    private final List<Written> written = new ArrayList<>();
    private final List<Size> sizes;
    private final List<Key> keys = new ArrayList<>();
    private final long[] tablesOfKey;
    private final double[] valuesOfKey;

    JoinKeys(JoinGraph graph, List<Size> sizes) {
        this.sizes = sizes;
        graph.edges().stream().filter(JoinKeys::isKey).forEach(this::add);
        this.tablesOfKey = keys.stream().mapToLong(Key::tables).toArray();
        this.valuesOfKey = keys.stream().mapToDouble(this::values).toArray();
        noteWritten(graph.writtenOrder(), graph);
    }

    private long noteWritten(JoinTree tree, JoinGraph graph) {
        if (tree.sides().isEmpty()) {
            return 1L << tree.firstTable();
        }
        long left = noteWritten(tree.sides().get(0), graph);
        long right = noteWritten(tree.sides().get(1), graph);
        List<Key> linking = IntStream.range(0, keys.size())
                .filter(key -> links(key, left, right))
                .mapToObj(keys::get)
                .toList();
        List<Key> lookups = linking.stream()
                .filter(key -> Stream.of(left, right).anyMatch(side -> (key.tables() & side) == 1L << key.owner()))
                .filter(key -> looksUnique(
                        key.members().get(key.members().size() - 1).value(),
                        graph.tables().get(key.owner()).rows()))
                .toList();
        written.add(new Written(left, right, linking, lookups));
        return left | right;
    }

    /** Whether it is the only key of a GROUP BY, or the first column of a table, where most tables have their id. */
    private static boolean looksUnique(Scalar value, Rel rows) {
        if (!(value instanceof Scalar.Ref ref)) {
            return value instanceof Scalar.Cast cast && looksUnique(cast.operand(), rows);
        }
        int position = rows.columns().indexOf(ref.column());
        if (rows instanceof Rel.Project project) {
            return position >= 0 && looksUnique(project.outputs().get(position).value(), project.input());
        } else if (rows instanceof Rel.SameColumns same) {
            return looksUnique(value, same.input());
        }
        return position == 0
                && (rows instanceof Rel.Scan
                        || (rows instanceof Rel.Aggregate groups
                                && groups.keys().size() == 1));
    }

    /**
     * Whether these tables may be joined before all others. A join by a column such as a status can multiply rows beyond
     * any guess, so only a lookup moves ahead of the tables that were written before it.
     */
    boolean mayComeFirst(long tables) {
        return written.stream().allMatch(join -> join.allows(tables));
    }

    /** Whether it equates a value of one table with one of another. */
    static boolean isKey(JoinGraph.Edge edge) {
        return !edge.sides().isEmpty() && edge.sides().stream().allMatch(side -> side.cardinality() == 1);
    }

    private void add(JoinGraph.Edge edge) {
        Scalar.Comparison test = (Scalar.Comparison) edge.condition();
        Set<Member> members = new LinkedHashSet<>(List.of(
                new Member(test.left(), edge.sides().get(0).nextSetBit(0)),
                new Member(test.right(), edge.sides().get(1).nextSetBit(0))));
        boolean isTransitive = test.operator() == Relational.EQUAL
                && test.left().type().equals(test.right().type())
                && Conditions.isExact(test.left());
        List<Key> overlapping = keys.stream()
                .filter(key -> isTransitive
                        && key.isTransitive()
                        && key.members().stream().anyMatch(members::contains))
                .toList();
        keys.removeAll(overlapping);
        overlapping.forEach(key -> members.addAll(key.members()));
        keys.add(new Key(
                members.stream()
                        .sorted(Comparator.comparingDouble(member -> -rowsOf(member.table())))
                        .toList(),
                isTransitive));
    }

    /**
     * Where a table is joined by several keys to tables that are also joined with each other, only those keys together
     * are likely to be unique in it. Joined by one of them alone, it would multiply the rows.
     */
    private double values(Key key) {
        int owner = key.owner();
        long others = ~(1L << owner);
        long reached = key.tables() & others;
        for (int step = 0; step < sizes.size(); step++) {
            reached = neighbours(reached) & others;
        }
        long partners = reached;
        long together = keys.stream()
                .filter(each -> each.owner() == owner && (each.tables() & partners) != 0)
                .count();
        return Math.pow(rowsOf(owner), 1.0 / together);
    }

    /** The tables, and those that share a key with one of them. */
    long neighbours(long tables) {
        long found = tables;
        for (long each : tablesOfKey) {
            found |= (each & tables) == 0 ? 0 : each;
        }
        return found;
    }

    /** Of how many pairs of rows one matches. Several keys have no more values together than either side has rows. */
    double pairsPerMatch(long left, long right) {
        double product = 1;
        double mostLeft = 1;
        double mostRight = 1;
        for (int i = 0; i < keys.size(); i++) {
            if (links(i, left, right)) {
                product *= valuesOfKey[i];
                mostLeft = Math.max(mostLeft, rowsOf(keys.get(i).largestIn(left).table()));
                mostRight =
                        Math.max(mostRight, rowsOf(keys.get(i).largestIn(right).table()));
            }
        }
        return Math.min(product, Math.min(mostLeft, mostRight));
    }

    /** An equality for each key that links the two sides only through a third table. */
    List<Scalar> implied(long left, long right, List<Scalar> written) {
        List<Scalar> implied = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Key key = keys.get(i);
            if (links(i, left, right) && key.isTransitive() && written.stream().noneMatch(test -> equates(test, key))) {
                implied.add(new Scalar.Comparison(
                        Relational.EQUAL,
                        key.largestIn(left).value(),
                        key.largestIn(right).value()));
            }
        }
        return implied;
    }

    private static boolean equates(Scalar condition, Key key) {
        return condition instanceof Scalar.Comparison test
                && test.operator() == Relational.EQUAL
                && Stream.of(test.left(), test.right())
                        .allMatch(side ->
                                key.members().stream().map(Member::value).anyMatch(side::equals));
    }

    private boolean links(int key, long left, long right) {
        return (tablesOfKey[key] & left) != 0 && (tablesOfKey[key] & right) != 0;
    }

    private double rowsOf(int table) {
        return sizes.get(table).unfiltered();
    }
}
