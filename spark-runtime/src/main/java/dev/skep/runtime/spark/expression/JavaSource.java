package dev.skep.runtime.spark.expression;

import dev.skep.runtime.spark.version.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.Inline;

/** Java that an expression of ours has written for Spark's generated classes. */
public final class JavaSource {
    private JavaSource() {}

    /** The code goes in as an input and not as a part, which Spark would scan for escapes. */
    public static Block block(CharSequence code) {
        return new CodeBlock(Scala.seq(List.of("", "")), Scala.seq(List.of(new Inline(code.toString()))));
    }
}
