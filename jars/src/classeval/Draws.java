package classeval;

import java.util.Random;

/** The very numbers of java.util.Random, without the cost of being safe for several threads. */
@SuppressWarnings("serial")
final class Draws extends Random {
  private static final long MULTIPLIER = 0x5DEECE66DL;
  private static final long MASK = (1L << 48) - 1;

  private long state;

  Draws(long seed) {
    super(0);
    state = (seed ^ MULTIPLIER) & MASK;
  }

  @Override
  protected int next(int bits) {
    state = (state * MULTIPLIER + 11) & MASK;
    return (int) (state >>> (48 - bits));
  }
}
