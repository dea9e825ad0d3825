package dev.skep.runtime.query.transform;

import dev.skep.diagnostic.Secrets;
import dev.skep.runtime.session.resources.Shipped;
import dev.skep.settings.Settings;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One use of a script in a statement.
 *
 * @param id tells this use's working folders from those of other scripts in the same task
 * @param number is its own within the statement, and the same in every run
 * @param inChunks whether its output is cut by length. It then goes to a file, since RDD.pipe keeps no line end
 */
record Script(String id, int number, List<String> command, boolean inChunks, List<Shipped> files, Settings settings)
        implements Serializable {
    private static final int LONGEST_EXPORTED_VALUE = 20_000;

    /** As in Hive, each setting is a variable, with underscores for the other characters in its name. */
    Map<String, String> environment() {
        Map<String, String> variables = new HashMap<>();
        settings.values().forEach((key, value) -> {
            if (!Secrets.isSecret(key) && !key.startsWith("javax.jdo.") && value.length() <= LONGEST_EXPORTED_VALUE) {
                variables.put(key.replaceAll("[^A-Za-z0-9]", "_"), value);
            }
        });
        // People build unique keys from it and the task's id. Hive's names also start with SCR_.
        variables.put(
                settings.get("hive.script.operator.id.env.var").orElse("HIVE_SCRIPT_OPERATOR_ID"), "SCR_" + number);
        return variables;
    }
}
