package dev.skep.plan.spark;

/** The Sparks that need different plans or code, and that each have a jar of their own. */
public enum SparkVersion {
    V4("4", "skep.jar"),
    V3_5("3.5", "skep-spark-3.5.jar");

    private final String label;
    private final String jar;

    SparkVersion(String label, String jar) {
        this.label = label;
        this.jar = jar;
    }

    /** The name of Skep's jar for this Spark. */
    public String jar() {
        return jar;
    }

    @Override
    public String toString() {
        return label;
    }
}
