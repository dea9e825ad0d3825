package dev.skep.function.builtin;

import static dev.skep.function.Declare.returns;
import static dev.skep.function.Declare.runtime;
import static dev.skep.function.Declare.scalar;
import static dev.skep.function.Declare.spark;
import static dev.skep.function.Declare.takes;
import static dev.skep.function.Parameter.ANY;
import static dev.skep.function.builtin.Takes.ARRAY;
import static dev.skep.function.builtin.Takes.INT;
import static dev.skep.function.builtin.Takes.MAP;
import static dev.skep.function.builtin.Takes.STRINGS;
import static dev.skep.function.builtin.Takes.elementOf;
import static dev.skep.plan.spark.Spark.cast;
import static dev.skep.plan.spark.Spark.fn;
import static dev.skep.plan.spark.Spark.lit;
import static dev.skep.plan.spark.Spark.when;

import dev.skep.diagnostic.SkepException;
import dev.skep.dialect.Behavior;
import dev.skep.function.Branches;
import dev.skep.function.Casts;
import dev.skep.function.Constants;
import dev.skep.function.Difference;
import dev.skep.function.FunctionDef;
import dev.skep.function.Invocation;
import dev.skep.function.LoweredCall;
import dev.skep.function.Lowering;
import dev.skep.function.Parameter;
import dev.skep.plan.Scalar;
import dev.skep.plan.Trait;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.plan.spark.SparkExpr;
import dev.skep.types.HiveType;
import dev.skep.types.HiveType.ArrayType;
import dev.skep.types.HiveType.MapType;
import dev.skep.types.HiveType.Primitive;
import dev.skep.types.HiveType.StructType;
import dev.skep.types.HiveType.UnionType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions that build arrays, maps, structs and unions, and take them apart. */
final class ComplexFunctions {
    static final List<FunctionDef> ALL = List.of(
            scalar(
                            "array",
                            call -> unified(call, call.args()),
                            ComplexFunctions::arrayType,
                            call -> call.args().isEmpty() ? empty(call.type()) : fn("array", call.args()))
                    .doc("array(a, b, ...)", "An array of the values, converted to a common type."),
            scalar("map", ComplexFunctions::entries, ComplexFunctions::mapType, ComplexFunctions::map)
                    .doc(
                            "map(key, value, ...)",
                            "A map of the pairs. A repeated key keeps its last value, and a NULL key is an error."),
            scalar(
                            "struct",
                            takes().optional(ANY).repeating(),
                            call -> Structs.numbered("col", 1, call.types()),
                            call -> Structs.of(call.type(), call.args()))
                    .with(Trait.BUILDS_ROW, Trait.PRINTS_AS_WRITTEN)
                    .doc("struct(a, b, ...)", "A struct with the fields col1, col2 and so on."),
            scalar(
                            "named_struct",
                            takes().optional(ANY).repeating(),
                            ComplexFunctions::namedType,
                            call -> Structs.of(call.type(), everyOther(call.args(), 1)))
                    .with(Trait.PRINTS_AS_WRITTEN)
                    .doc("named_struct(name, value, ...)", "A struct with the given fields."),
            scalar(
                            "index",
                            ComplexFunctions::subscript,
                            call -> call.typeOf(0) instanceof MapType map ? map.value() : elementOf(call.typeOf(0)),
                            ComplexFunctions::element)
                    .doc("a[i]", "An array's element, counting from 0, or a map's value; NULL if there is none."),
            scalar(
                            "size",
                            takes(ARRAY.or(MAP).or(Parameter.matching("NULL", Primitive.VOID::equals))),
                            returns(Primitive.INT),
                            call -> call.typeOf(0) == Primitive.VOID ? lit(-1) : fn("size", call.args()))
                    .doc("size(a)", "The number of elements in an array or map; -1 for NULL."),
            scalar(
                            "map_keys",
                            takes(MAP),
                            call -> new ArrayType(((MapType) call.typeOf(0)).key()),
                            neverNull("map_keys"))
                    .doc("map_keys(m)", "A map's keys as an array, which is empty for NULL."),
            scalar(
                            "map_values",
                            takes(MAP),
                            call -> new ArrayType(((MapType) call.typeOf(0)).value()),
                            neverNull("map_values"))
                    .doc("map_values(m)", "A map's values as an array, which is empty for NULL."),
            scalar(
                            "str_to_map",
                            takes(STRINGS).optional(STRINGS, STRINGS),
                            returns(new MapType(Primitive.STRING, Primitive.STRING)),
                            ComplexFunctions::parsedMap)
                    .differs(Difference.NULL_MAP)
                    .changes(
                            Behavior.PARSED_MAPS_IN_HASH_ORDER,
                            (given, result) -> given.args().stream().allMatch(Constants::isFixed))
                    .doc(
                            "str_to_map(s[, between_pairs[, within_pair]])",
                            "Splits text into a map by two regular expressions, by default ',' and ':'."),
            scalar(
                            "create_union",
                            takes(INT, ANY).repeating(),
                            call -> new UnionType(
                                    call.types().subList(1, call.args().size())),
                            ComplexFunctions::union)
                    .doc("create_union(tag, a, b, ...)", "A union that holds the value at the tag, counting from 0."),
            scalar(
                            "extract_union",
                            takes(Parameter.matching("union", type -> type.contains(UnionType.class::isInstance)))
                                    .or(takes(
                                            Parameter.matching("union", UnionType.class::isInstance), INT.constant())),
                            ComplexFunctions::extractedType,
                            ComplexFunctions::extract)
                    .doc(
                            "extract_union(u[, tag])",
                            "Turns each union inside a value into a struct of tag_0, tag_1 and so on, or gives one alternative."));

    private ComplexFunctions() {}

    static SparkExpr empty(HiveType type) {
        return cast(fn(type instanceof MapType ? "map" : "array"), type);
    }

    /** The values in their common type, which is STRING where all are NULL. */
    private static List<Scalar> unified(Invocation call, List<Scalar> values) {
        return Branches.unify(values, call.span()).stream()
                .map(value -> value.type() == Primitive.VOID ? Casts.to(value, Primitive.STRING) : value)
                .toList();
    }

    private static <T> List<T> everyOther(List<T> items, int first) {
        return IntStream.iterate(first, i -> i < items.size(), i -> i + 2)
                .mapToObj(items::get)
                .toList();
    }

    private static HiveType arrayType(Invocation call) {
        return new ArrayType(call.args().isEmpty() ? Primitive.STRING : call.typeOf(0));
    }

    private static List<Scalar> entries(Invocation call) {
        if (call.args().size() % 2 != 0 || everyOther(call.types(), 0).stream().anyMatch(HiveType::isComplex)) {
            throw call.wrongArguments("pairs of a primitive key and a value");
        }
        List<Scalar> keys = unified(call, everyOther(call.args(), 0));
        List<Scalar> values = unified(call, everyOther(call.args(), 1));
        return IntStream.range(0, keys.size())
                .boxed()
                .flatMap(i -> Stream.of(keys.get(i), values.get(i)))
                .toList();
    }

    private static HiveType mapType(Invocation call) {
        return call.args().isEmpty()
                ? new MapType(Primitive.STRING, Primitive.STRING)
                : new MapType(call.typeOf(0), call.typeOf(1));
    }

    /** Spark's map fails on a repeated key, unless a setting of the session allows it. */
    private static SparkExpr map(LoweredCall call) {
        List<Scalar> keys = everyOther(call.operands(), 0);
        long differentConstants = keys.stream()
                .filter(key -> key instanceof Scalar.Constant constant && constant.value() != null)
                .distinct()
                .count();
        if (keys.isEmpty()) {
            return empty(call.type());
        } else if (differentConstants == keys.size()) {
            return fn("map", call.args());
        }
        return runtime(RuntimeMethod.MAP).orPlain(spark("map")).lower(call);
    }

    private static HiveType namedType(Invocation call) {
        Supplier<SkepException> wrong = () -> call.wrongArguments("pairs of a constant name and a value");
        if (call.args().size() % 2 != 0) {
            throw wrong.get();
        }
        List<HiveType.Field> fields = new ArrayList<>();
        for (int i = 0; i < call.args().size(); i += 2) {
            Scalar name = call.arg(i);
            String text = Constants.text(name)
                    .or(() -> Constants.integer(name).map(String::valueOf))
                    .orElseThrow(wrong);
            fields.add(new HiveType.Field(text.toLowerCase(Locale.ROOT), call.typeOf(i + 1)));
        }
        return new StructType(fields);
    }

    private static List<Scalar> subscript(Invocation call) {
        if (!call.args().isEmpty() && call.typeOf(0) instanceof MapType map) {
            return takes(MAP, Parameter.of(map.key())).coerce(call);
        }
        return takes(ARRAY.named("array or map"), INT).coerce(call);
    }

    /** One part of a split is found without the others. */
    private static SparkExpr element(LoweredCall call) {
        if (call.arg(0) instanceof SparkExpr.RuntimeCall split && split.method() == RuntimeMethod.SPLIT) {
            return new SparkExpr.RuntimeCall(
                    RuntimeMethod.SPLIT_PART,
                    List.of(split.args().get(0), split.args().get(1), call.arg(1)),
                    List.of(Primitive.STRING, Primitive.STRING, Primitive.INT),
                    call.type(),
                    null);
        }
        return fn(call.typeOf(0) instanceof MapType ? "element_at" : "get", call.args());
    }

    private static Lowering neverNull(String name) {
        return call -> fn("coalesce", fn(name, call.args()), empty(call.type()));
    }

    private static SparkExpr union(LoweredCall call) {
        SparkExpr tag = call.arg(0);
        int count = call.args().size() - 1;
        SparkExpr refusal = fn("raise_error", lit("the tag of create_union must be from 0 to " + (count - 1)));
        SparkExpr checked =
                call.integer(0).filter(known -> known >= 0 && known < count).isPresent()
                        ? tag
                        : when(fn("and", fn(">=", tag, lit(0)), fn("<", tag, lit(count))), tag, refusal);
        List<SparkExpr> fields = new ArrayList<>(List.of(lit("tag"), checked));
        for (int i = 0; i < count; i++) {
            fields.add(lit("field" + i));
            fields.add(when(fn("=", tag, lit(i)), call.arg(i + 1), null));
        }
        return fn("named_struct", fields);
    }

    private static HiveType extractedType(Invocation call) {
        if (call.args().size() == 1) {
            return withoutUnions(call.typeOf(0));
        }
        List<HiveType> alternatives = call.typeOf(0).children();
        return Constants.integer(call.arg(1))
                .filter(tag -> tag >= 0 && tag < alternatives.size())
                .map(tag -> alternatives.get(tag.intValue()))
                .orElseThrow(() -> call.invalid("the tag must be from 0 to " + (alternatives.size() - 1)));
    }

    private static HiveType withoutUnions(HiveType type) {
        if (type instanceof UnionType union) {
            return withoutUnions(Structs.numbered("tag_", 0, union.alternatives()));
        } else if (type instanceof ArrayType array) {
            return new ArrayType(withoutUnions(array.element()));
        } else if (type instanceof MapType map) {
            return new MapType(map.key(), withoutUnions(map.value()));
        }
        return type instanceof StructType struct
                ? new StructType(struct.fields().stream()
                        .map(field -> new HiveType.Field(field.name(), withoutUnions(field.type())))
                        .toList())
                : type;
    }

    private static SparkExpr extract(LoweredCall call) {
        return call.args().size() == 1
                ? call.inRuntime(RuntimeMethod.EXTRACT_UNION)
                : new SparkExpr.Field(call.arg(0), "field" + call.integer(1).orElseThrow());
    }

    /** Hive 2 copies a constant map into a HashMap while it plans. */
    private static SparkExpr parsedMap(LoweredCall call) {
        SparkExpr map = call.inRuntime(RuntimeMethod.STR_TO_MAP);
        return call.has(Behavior.PARSED_MAPS_IN_HASH_ORDER)
                        && call.operands().stream().allMatch(Constants::isFixed)
                ? new SparkExpr.RuntimeCall(
                        RuntimeMethod.IN_HASH_ORDER, List.of(map), List.of(call.type()), call.type(), null)
                : map;
    }
}
