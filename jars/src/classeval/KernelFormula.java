package classeval;

import weka.classifiers.functions.supportVector.CachedKernel;
import weka.classifiers.functions.supportVector.NormalizedPolyKernel;
import weka.classifiers.functions.supportVector.PolyKernel;
import weka.classifiers.functions.supportVector.Puk;
import weka.classifiers.functions.supportVector.RBFKernel;

/** One of WEKA's four kernels for vectors, as a function of dot products. It rounds as WEKA does. */
final class KernelFormula {
  private enum Kind {
    POLYNOMIAL,
    NORMALIZED,
    RADIAL,
    PEARSON
  }

  /** The number of buckets in WEKA's cache. */
  final int buckets;

  private final Kind kind;
  private final double exponent;
  /** Gamma for a radial kernel, what a Pearson kernel scales by, or a polynomial's constant. */
  private final double factor;

  KernelFormula(CachedKernel kernel) {
    buckets = kernel.getCacheSize();
    if (kernel instanceof RBFKernel) {
      kind = Kind.RADIAL;
      exponent = 1;
      factor = ((RBFKernel) kernel).getGamma();
    } else if (kernel instanceof Puk) {
      kind = Kind.PEARSON;
      exponent = ((Puk) kernel).getOmega();
      factor = 2 * Math.sqrt(Math.pow(2, 1 / exponent) - 1) / ((Puk) kernel).getSigma();
    } else {
      kind = kernel instanceof NormalizedPolyKernel ? Kind.NORMALIZED : Kind.POLYNOMIAL;
      exponent = ((PolyKernel) kernel).getExponent();
      factor = ((PolyKernel) kernel).getUseLowerOrder() ? 1 : 0;
    }
  }

  /** Whether it is the dot product itself, so that a machine is one vector of weights. */
  boolean isLinear() {
    return kind == Kind.POLYNOMIAL && exponent == 1 && factor == 0;
  }

  /** Whether the two vectors can change places without changing the last bit. */
  boolean isSymmetric() {
    return kind == Kind.POLYNOMIAL || kind == Kind.NORMALIZED;
  }

  /** The value of a training row with itself, given its dot product with itself. */
  double ofSame(double square) {
    return kind == Kind.POLYNOMIAL ? of(square, square, square) : 1;
  }

  /** The value of two vectors, given their dot product and that of each with itself. */
  double of(double dot, double firstSquare, double secondSquare) {
    switch (kind) {
      case RADIAL:
        return Math.exp(-factor * (firstSquare - 2 * dot + secondSquare));
      case PEARSON:
        double distance = factor * Math.sqrt(firstSquare - 2 * dot + secondSquare);
        return 1 / Math.pow(1 + distance * distance, exponent);
      case NORMALIZED:
        double lengths = (firstSquare + factor) * (secondSquare + factor);
        return raised(lengths <= 0 ? 0 : (dot + factor) / Math.sqrt(lengths));
      default:
        return raised(dot + factor);
    }
  }

  private double raised(double base) {
    return exponent == 1 ? base : Math.pow(base, exponent);
  }
}
