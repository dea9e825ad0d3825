package dev.skep.runtime.function;

import dev.skep.diagnostic.Code;
import dev.skep.diagnostic.SkepException;
import dev.skep.plan.spark.RuntimeMethod;
import dev.skep.runtime.function.hiveudf.HiveCall;
import dev.skep.runtime.function.hiveudf.TableBridge;
import dev.skep.runtime.function.hiveudf.UserScalars;
import dev.skep.runtime.function.json.JsonFunctions;
import dev.skep.runtime.function.json.TypedJson;
import dev.skep.runtime.function.percentile.EstimatedPercentile;
import dev.skep.runtime.function.percentile.ExactPercentile;
import dev.skep.runtime.function.percentile.Percentiles;
import dev.skep.runtime.spark.CallSite;
import dev.skep.runtime.spark.Implementation;
import dev.skep.runtime.spark.JavaMethod;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the code of each {@link RuntimeMethod}. */
public final class RuntimeFunctions {
    /** Public classes whose public methods are scalar functions, under the rules of {@link JavaMethod}. */
    private static final List<Class<?>> FAMILIES = List.of(
            // One to a line.
            Clocks.class,
            Containers.class,
            Digests.class,
            Encodings.class,
            JsonFunctions.class,
            Letters.class,
            Masks.class,
            Percentiles.class,
            Reflection.class,
            Regexes.class,
            Strings.class,
            Surroundings.class,
            TypedJson.class,
            Urls.class,
            UserScalars.class,
            Xml.class,
            Hashes.class,
            NumberCasts.class,
            Numbers.class,
            TimeCasts.class,
            TimeFormats.class,
            Times.class);

    /** Aggregates, generators, and whatever else is more than a method. */
    private static final Map<RuntimeMethod, Implementation> OTHERS = Map.ofEntries(
            Map.entry(RuntimeMethod.COLLECT_SET, Aggregates.COLLECT_SET),
            Map.entry(RuntimeMethod.CONTEXT_NGRAMS, Aggregates.CONTEXT_NGRAMS),
            Map.entry(RuntimeMethod.IN_FILE, Surroundings.IN_FILE),
            Map.entry(RuntimeMethod.MIN, Aggregates.MIN),
            Map.entry(RuntimeMethod.NGRAMS, Aggregates.NGRAMS),
            Map.entry(RuntimeMethod.PERCENTILE, ExactPercentile.implementation()),
            Map.entry(RuntimeMethod.PERCENTILE_APPROX, EstimatedPercentile.implementation()),
            Map.entry(RuntimeMethod.UDAF, Aggregates.OF_USER),
            Map.entry(
                    RuntimeMethod.UDTF,
                    new Implementation.OfGenerator(
                            (site, constants) -> new TableBridge(HiveCall.ofUser(site, constants)))));

    private static final Map<String, List<Method>> METHODS = FAMILIES.stream()
            .flatMap(family -> Arrays.stream(family.getDeclaredMethods()))
            .filter(method -> Modifier.isPublic(method.getModifiers()))
            .collect(Collectors.groupingBy(Method::getName));

    private RuntimeFunctions() {}

    public static Implementation of(CallSite site) {
        return RuntimeMethod.named(site.name())
                .flatMap(method -> Optional.ofNullable(OTHERS.get(method))
                        .or(() -> JavaMethod.choose(overloads(method), site).map(Implementation.OfScalar::new)))
                .orElseThrow(() -> new SkepException(
                        Code.UNKNOWN_FUNCTION, "Skep has no runtime function " + site.name() + site.argTypes()));
    }

    static boolean hasCodeFor(RuntimeMethod method) {
        return OTHERS.containsKey(method) || !overloads(method).isEmpty();
    }

    static Set<String> methodNames() {
        return METHODS.keySet();
    }

    private static List<Method> overloads(RuntimeMethod method) {
        return METHODS.getOrDefault(method.publicName(), List.of());
    }
}
