package dev.skep.runtime.query.transform;

import dev.skep.catalog.ColumnDef;
import dev.skep.plan.Column;
import dev.skep.plan.Rel;
import dev.skep.runtime.context.StatementContext;
import dev.skep.runtime.format.known.LineDecoder;
import dev.skep.runtime.format.known.LineEncoder;
import dev.skep.runtime.session.resources.Locations;
import dev.skep.runtime.session.resources.Resources;
import dev.skep.runtime.spark.Executions;
import dev.skep.runtime.value.SparkTypes;
import dev.skep.script.Command;
import dev.skep.script.Words;
import dev.skep.settings.QuerySettings;
import dev.skep.settings.Settings;
import dev.skep.types.HiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Makes the DataFrame of a script's output.
 *
 * @param explaining whether the frame is only to be shown, so that even planning it must run nothing
 */
public record ScriptPipes(StatementContext context, Resources resources, boolean explaining) {
    public Dataset<Row> pipe(Dataset<Row> input, Rel.Transform node) {
        List<String> command = new ArrayList<>(Words.splitAtSpaces(node.command()));
        if (Locations.hasScheme(command.get(0)) && !explaining) {
            command.set(0, resources.add(Command.Resources.Kind.FILE, command.get(0), context.hadoop()));
        }
        Settings settings = context.settings();
        ScriptPipe pipe = new ScriptPipe(
                new Script(
                        UUID.randomUUID().toString(),
                        node.columns().get(0).id(),
                        command,
                        node.fromScript().isInChunks(),
                        resources.forScripts(),
                        settings),
                LineEncoder.of(node.toScript(), definitions(node.input().columns()), settings),
                LineDecoder.of(node.fromScript(), definitions(node.columns()), settings),
                settings.get(QuerySettings.ESCAPE_SCRIPT_INPUT));
        StructType schema = SparkTypes.schema(node.columns().stream()
                .map(column -> new HiveType.Field(column.uniqueName(), column.type()))
                .toList());
        return context.spark()
                .baseRelationToDataFrame(new Output(input, node.command(), schema, explaining ? null : pipe));
    }

    private static List<ColumnDef> definitions(List<Column> columns) {
        return columns.stream()
                .map(column -> new ColumnDef(column.uniqueName(), column.type()))
                .toList();
    }

    /** Taking the RDD of a DataFrame runs its shuffles, so a relation puts that off until the whole query is planned. */
    private static final class Output extends BaseRelation implements TableScan {
        private final Dataset<Row> input;
        private final String command;
        private final StructType schema;
        private final @Nullable ScriptPipe pipe;

        Output(Dataset<Row> input, String command, StructType schema, @Nullable ScriptPipe pipe) {
            this.input = input;
            this.command = command;
            this.schema = schema;
            this.pipe = pipe;
        }

        @Override
        public SQLContext sqlContext() {
            return input.sparkSession().sqlContext();
        }

        @Override
        public StructType schema() {
            return schema;
        }

        @Override
        public boolean needConversion() {
            return false;
        }

        @Override
        @SuppressWarnings("unchecked") // Without conversion, Spark expects internal rows in this RDD.
        public RDD<Row> buildScan() {
            return pipe == null
                    ? JavaSparkContext.fromSparkContext(input.sparkSession().sparkContext())
                            .<Row>emptyRDD()
                            .rdd()
                    : (RDD<Row>) (RDD<?>) pipe.over(Executions.inputRows(input)).rdd();
        }

        @Override
        public String toString() {
            return "Script '%s'%s"
                    .formatted(
                            command,
                            pipe == null ? " over\n" + Executions.tree(input).indent(6) : "");
        }
    }
}
