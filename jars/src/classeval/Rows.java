package classeval;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.core.converters.ArffLoader.ArffReader;

/** Moves whole tables across the bridge, a few flat arrays at a time. */
public final class Rows {
  private Rows() {}

  /** The attributes of an ARFF header at their places, and numeric ones of these names between. */
  public static Instances header(String declarations, int[] places, String[] names) throws Exception {
    Instances declared = new Instances(new StringReader(declarations));
    ArrayList<Attribute> attributes = new ArrayList<>(names.length);
    for (int index = 0, next = 0; index < names.length; index++) {
      boolean isDeclared = next < places.length && places[next] == index;
      attributes.add(isDeclared ? declared.attribute(next++) : new Attribute(names[index]));
    }
    return new Instances(declared.relationName(), attributes, 0);
  }

  /** Declares the values of a string attribute, or the bags of a relational one, in order. */
  public static void addTexts(Attribute attribute, String[] texts) throws Exception {
    for (String text : texts) {
      if (attribute.isString()) {
        attribute.addStringValue(text);
      } else {
        attribute.addRelation(new ArffReader(new StringReader(text), attribute.relation(), 0).getData());
      }
    }
  }

  public static String[] texts(Instances data, int index) {
    Attribute attribute = data.attribute(index);
    String[] texts = new String[attribute.numValues()];
    Arrays.setAll(texts, i -> attribute.isRelationValued() ? bag(attribute.relation(i)) : attribute.value(i));
    return texts;
  }

  private static String bag(Instances rows) {
    return String.join("\n", rows.stream().map(row -> row.toStringMaxDecimalDigits(340)).toArray(String[]::new));
  }

  public static void addDense(Instances data, double[] values, double[] weights) {
    int width = data.numAttributes();
    for (int r = 0; r < weights.length; r++) {
      data.add(new DenseInstance(weights[r], Arrays.copyOfRange(values, r * width, (r + 1) * width)));
    }
  }

  /** Adds compressed sparse rows; those marked dense become dense instances, as in their file. */
  public static void addSparse(
      Instances data, int[] starts, int[] columns, double[] values, double[] weights, boolean[] dense) {
    for (int r = 0; r < weights.length; r++) {
      Instance row =
          new SparseInstance(
              weights[r],
              Arrays.copyOfRange(values, starts[r], starts[r + 1]),
              Arrays.copyOfRange(columns, starts[r], starts[r + 1]),
              data.numAttributes());
      data.add(dense[r] ? new DenseInstance(row) : row);
    }
  }

  public static Instances select(Instances data, int[] rows) {
    Instances chosen = emptyLike(data, rows.length);
    for (int row : rows) {
      chosen.add(data.get(row));
    }
    return chosen;
  }

  /**
   * Copies of a date attribute share one formatter, which two threads spoil. Some schemes draw their
   * seed from the text of a row, so each table gets date attributes of its own.
   */
  private static Instances emptyLike(Instances data, int capacity) {
    if (!data.checkForAttributeType(Attribute.DATE)) {
      return new Instances(data, capacity);
    }
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int index = 0; index < data.numAttributes(); index++) {
      Attribute shared = data.attribute(index);
      Attribute own = shared.isDate() ? new Attribute(shared.name(), shared.getDateFormat()) : (Attribute) shared.copy();
      own.setWeight(shared.weight());
      attributes.add(own);
    }
    Instances empty = new Instances(data.relationName(), attributes, capacity);
    empty.setClassIndex(data.classIndex());
    return empty;
  }

  /** The stored values of all rows, end to end. */
  public static double[] values(Instances data) {
    return data.stream()
        .flatMapToDouble(row -> IntStream.range(0, row.numValues()).mapToDouble(row::valueSparse))
        .toArray();
  }

  /** The column of each stored value. */
  public static int[] columns(Instances data) {
    return data.stream()
        .flatMapToInt(row -> IntStream.range(0, row.numValues()).map(row::index))
        .toArray();
  }

  /** For each row: its weight, how many values it stores, and 1 if it is sparse. */
  public static double[] shapes(Instances data) {
    return data.stream()
        .flatMapToDouble(
            row -> Arrays.stream(new double[] {row.weight(), row.numValues(), row instanceof SparseInstance ? 1 : 0}))
        .toArray();
  }
}
