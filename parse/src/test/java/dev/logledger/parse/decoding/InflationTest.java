package dev.logledger.parse.decoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class InflationTest {
    private final Inflation inflation = new Inflation();

    private boolean isExcessiveAfter(int mebibytes, int filler) {
        byte[] bytes = new byte[1 << 20];
        Arrays.fill(bytes, (byte) filler);
        for (int i = 0; i < mebibytes; i++) {
            inflation.addText(bytes, 0, bytes.length);
        }
        return inflation.isExcessive();
    }

    @Test
    void aSmallTextMayHaveAnyRatio() {
        assertThat(isExcessiveAfter(256, 'a')).isFalse();
        assertThat(isExcessiveAfter(1, 'a')).isTrue();
    }

    @Test
    void aLargeTextIsHeldToTheRatio() {
        inflation.addCompressed(4 << 20);
        assertThat(isExcessiveAfter(1000, 'a')).isFalse();
        assertThat(isExcessiveAfter(1, 'a')).isTrue();
    }

    @Test
    void leadingNulsAreFreeUpToFourGibibytes() {
        assertThat(isExcessiveAfter(4096 + 256, 0)).isFalse();
        assertThat(isExcessiveAfter(1, 0)).isTrue();
    }

    @Test
    void laterNulsCount() {
        assertThat(isExcessiveAfter(1, 'a')).isFalse();
        assertThat(isExcessiveAfter(256, 0)).isTrue();
    }
}
