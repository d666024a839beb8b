package classeval;

import java.util.Arrays;

/** Samples the functions that a processor may round in its own way. */
public final class Arithmetic {
  private static final int PROBES = 256;
  private static final int FUNCTIONS = 7;

  private Arithmetic() {}

  /** The results of Math, or null if they are all those of StrictMath. */
  public static double[] ownResults() {
    double[] own = new double[FUNCTIONS * PROBES];
    double[] portable = new double[own.length];
    for (int probe = 0; probe < PROBES; probe++) {
      double x = (probe + 1) / 97.0;
      double[] ownOfX = {
        Math.exp(x), Math.log(x), Math.log10(x), Math.sin(x), Math.cos(x), Math.tan(x), Math.pow(x, 1.7)
      };
      double[] portableOfX = {
        StrictMath.exp(x), StrictMath.log(x), StrictMath.log10(x),
        StrictMath.sin(x), StrictMath.cos(x), StrictMath.tan(x), StrictMath.pow(x, 1.7)
      };
      System.arraycopy(ownOfX, 0, own, probe * FUNCTIONS, FUNCTIONS);
      System.arraycopy(portableOfX, 0, portable, probe * FUNCTIONS, FUNCTIONS);
    }
    return Arrays.equals(own, portable) ? null : own;
  }
}
