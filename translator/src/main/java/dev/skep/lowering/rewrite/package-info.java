/**
 * Rewrites the plan shapes that Spark refuses, answers differently or is slow on. {@link
 * dev.skep.lowering.rewrite.Rewrite} lists them, and printed code gets all but those that go by the sizes of tables.
 */
package dev.skep.lowering.rewrite;
