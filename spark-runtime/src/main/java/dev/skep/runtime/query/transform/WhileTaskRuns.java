package dev.skep.runtime.query.transform;

import com.google.common.collect.AbstractIterator;
import java.util.Iterator;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * A task's input, for another thread than the task's own. The end of the task frees memory outside the heap, and to read
 * that afterwards would crash the process. Spark tells its latest listeners first, so make this once the input is open.
 */
final class WhileTaskRuns<T> extends AbstractIterator<T> {
    private final Iterator<T> input;
    private final Lock reading = new ReentrantLock(true);
    private boolean ended;

    WhileTaskRuns(Iterator<T> input, TaskContext task) {
        this.input = input;
        task.addTaskCompletionListener((TaskCompletionListener) unused -> end());
    }

    private void end() {
        reading.lock();
        try {
            ended = true;
        } finally {
            reading.unlock();
        }
    }

    @Override
    protected @Nullable T computeNext() {
        reading.lock();
        try {
            return !ended && input.hasNext() ? input.next() : endOfData();
        } finally {
            reading.unlock();
        }
    }
}
