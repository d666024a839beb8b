package classeval;

import java.util.Arrays;
import weka.core.NormalizableDistance;

/** One attribute of IBk's training rows, scaled by its range. Immutable. */
final class Column {
  private final boolean nominal;
  private final double[] values;
  private final boolean complete;
  private final double low;
  private final double high;
  private final double span;
  private final double[] scaled;

  Column(boolean nominal, double[] values, double[] range) {
    this(
        nominal,
        values,
        Arrays.stream(values).noneMatch(Double::isNaN),
        range[NormalizableDistance.R_MIN],
        range[NormalizableDistance.R_MAX]);
  }

  private Column(boolean nominal, double[] values, boolean complete, double low, double high) {
    this.nominal = nominal;
    this.values = values;
    this.complete = complete;
    this.low = low;
    this.high = high;
    span = high - low;
    scaled = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      // A missing label is -1, and so differs from every label.
      scaled[i] = nominal ? (Double.isNaN(values[i]) ? -1 : values[i]) : scale(values[i]);
    }
  }

  /** This column if its range holds the value, else one whose range does. */
  Column holding(double value) {
    if (nominal || !(value < low || value > high)) {
      return this;
    }
    return new Column(false, values, complete, Math.min(low, value), Math.max(high, value));
  }

  private double scale(double value) {
    return span == 0 ? 0 : (value - low) / span;
  }

  /** Adds the squared difference between the value and each training row's. */
  void addSquares(double value, double[] sums) {
    double[] others = scaled;
    if (nominal) {
      double label = Double.isNaN(value) ? -2 : (int) value;
      for (int i = 0; i < sums.length; i++) {
        double gap = label - others[i];
        sums[i] += Math.min(gap * gap, 1);
      }
    } else if (complete && !Double.isNaN(value)) {
      double own = scale(value);
      for (int i = 0; i < sums.length; i++) {
        double gap = own - others[i];
        sums[i] += gap * gap;
      }
    } else {
      addSquaresWithMissing(value, sums);
    }
  }

  /** A missing value lies as far from a known one as the range allows. */
  private void addSquaresWithMissing(double value, double[] sums) {
    boolean known = !Double.isNaN(value);
    double own = scale(value);
    for (int i = 0; i < sums.length; i++) {
      double gap;
      if (Double.isNaN(values[i])) {
        gap = known ? farthest(own) : 1;
      } else {
        gap = known ? own - scaled[i] : farthest(scaled[i]);
      }
      sums[i] += gap * gap;
    }
  }

  private static double farthest(double position) {
    return position < 0.5 ? 1.0 - position : position;
  }
}
