package dev.logledger.ledger.store.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StagedImagesTest {
    @Test
    void aGroupHasAtMostFourImagesAndTwelveMebibytes() {
        assertThat(mebibytesOfGroup(1, 1, 1, 1, 1)).containsExactly(1, 1, 1, 1);
        assertThat(mebibytesOfGroup(3, 8, 8, 1)).containsExactly(3, 8);
    }

    @Test
    void aLargerImageIsStagedAlone() {
        assertThat(mebibytesOfGroup(13, 1)).containsExactly(13);
    }

    private static List<Integer> mebibytesOfGroup(int first, int... upcoming) {
        List<byte[]> group = StagedImages.groupOf(
                image(first),
                most -> IntStream.of(upcoming)
                        .limit(most)
                        .mapToObj(StagedImagesTest::image)
                        .toList());
        return group.stream().map(image -> image.length >> 20).toList();
    }

    private static byte[] image(int mebibytes) {
        return new byte[mebibytes << 20];
    }
}
