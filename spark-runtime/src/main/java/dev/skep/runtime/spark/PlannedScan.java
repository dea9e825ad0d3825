package dev.skep.runtime.spark;

/** What Skep's optimizer rules may ask of one of its scans, once the files are known. */
public interface PlannedScan {
    /** An estimate of the size of the columns that it reads. */
    long bytes();

    /** Whether its tasks are the groups of buckets that a join relies on. */
    boolean isGrouped();

    boolean isOneTask();

    /** Whether it decodes every value into an array whether or not that is used, and so costs little more to copy. */
    boolean givesPlainArrays();
}
