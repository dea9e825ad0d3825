package dev.skep.runtime.function.percentile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TallyTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 500, 1_000_000})
    void ranksAsSortingDoes(int different) {
        Random random = new Random(different);
        Tally whole = new Tally();
        DoubleStream.Builder all = DoubleStream.builder();
        for (int size : new int[] {0, 20_000, 1, 300, 0, 40_000, 17}) {
            Tally part = new Tally();
            for (int i = 0; i < size; i++) {
                double value = i == 9 ? Double.NaN : i == 9000 ? -0.0 : random.nextInt(different) - 1;
                part.add(value);
                all.add(value);
            }
            whole.addBytes(part.toBytes());
        }
        assertThat(LongStream.range(0, whole.size()).mapToDouble(whole::at).toArray())
                .isEqualTo(all.build().sorted().toArray());
    }
}
