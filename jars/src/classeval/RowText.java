package classeval;

import weka.core.Attribute;
import weka.core.Instance;

/** A row as WEKA writes it, which seeds a random tree. Java's DecimalFormat is slow to start. */
final class RowText {
  private static final long MILLION = 1_000_000;

  private RowText() {}

  static String of(Instance row) {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < row.numAttributes(); index++) {
      if (index > 0) {
        text.append(',');
      }
      if (row.attribute(index).type() != Attribute.NUMERIC || !appendNumber(text, row.value(index))) {
        text.append(row.toString(index));
      }
    }
    return text.toString();
  }

  /** Up to six decimals. False where it takes care to round the number, or it is missing. */
  private static boolean appendNumber(StringBuilder text, double value) {
    double exact = Math.abs(value) * MILLION;
    long millionths = (long) (exact + 0.5);
    boolean isNegative = Double.doubleToRawLongBits(value) < 0;
    if (!(exact < 1e14 && Math.abs(exact - millionths) < 0.4) || isNegative && millionths == 0) {
      return false;
    }
    if (isNegative) {
      text.append('-');
    }
    text.append(millionths / MILLION);
    long rest = millionths % MILLION;
    if (rest > 0) {
      text.append('.');
    }
    for (long unit = MILLION / 10; rest > 0; unit /= 10) {
      text.append((char) ('0' + rest / unit));
      rest %= unit;
    }
    return true;
  }
}
