package dev.skep;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.skep.launcher.Main;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Spark changes its internals with every version, so that a port must touch only the packages that may use them. */
class SparkInternalsTest {
    private static final String SPARK = "org.apache.spark.";
    private static final String CATALYST = SPARK + "sql.catalyst.";

    /** The forms that rows and values have inside Spark, which every reader, writer and function needs. */
    private static final DescribedPredicate<JavaClass> ROWS_AND_VALUES = resideInAPackage(
                    SPARK + "sql.execution.vectorized")
            .or(named(
                    CATALYST + "InternalRow",
                    CATALYST + "expressions.GenericInternalRow",
                    CATALYST + "expressions.JoinedRow",
                    CATALYST + "expressions.SpecializedGetters",
                    CATALYST + "expressions.UnsafeArrayData",
                    CATALYST + "expressions.UnsafeProjection",
                    CATALYST + "expressions.UnsafeRow",
                    CATALYST + "util.ArrayBasedMapData",
                    CATALYST + "util.ArrayData",
                    CATALYST + "util.GenericArrayData",
                    CATALYST + "util.MapData",
                    CATALYST + "util.RebaseDateTime"));

    private static JavaClasses product;

    @BeforeAll
    static void readClasses() {
        product = new ClassFileImporter()
                .importUrls(Stream.of(Skep.class, Main.class)
                        .map(member ->
                                member.getProtectionDomain().getCodeSource().getLocation())
                        .distinct()
                        .toList());
    }

    @Test
    void onlyRuntimeSparkUsesThem() {
        DescribedPredicate<JavaClass> internals = resideInAnyPackage(
                        CATALYST + ".", SPARK + "sql.execution..", SPARK + "sql.internal..", SPARK + "sql.classic..")
                .or(named(SPARK + "util.Utils", SPARK + "SparkBuildInfo"));
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.skep.runtime.spark..")
                .should()
                .dependOnClassesThat(internals.and(not(ROWS_AND_VALUES)))
                .check(product);
    }

    @Test
    void onlyOnePackageUsesWhatSpark3Lacks() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.skep.runtime.spark.version", "dev.skep.runtime.spark.comet")
                .should()
                .dependOnClassesThat(resideInAnyPackage(SPARK + "sql.classic..", "scala.jdk..")
                        .or(named(SPARK + "sql.internal.ColumnNode")))
                .check(product);
    }

    private static DescribedPredicate<JavaClass> named(String... names) {
        List<String> all = List.of(names);
        return DescribedPredicate.describe(
                "are one of " + all,
                type -> all.contains(type.getBaseComponentType().getName()));
    }
}
