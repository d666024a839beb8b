package classeval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weka.classifiers.functions.SMO;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.NominalToBinary;
import weka.filters.unsupervised.attribute.Normalize;
import weka.filters.unsupervised.attribute.ReplaceMissingValues;
import weka.filters.unsupervised.attribute.Standardize;

/** The rows of one split as vectors, after the WEKA filters that SMO runs them through. */
final class MachineRows {
  final int width;
  final double[][] training;
  final int[] labels;
  final double[] weights;
  final double[][] test;

  MachineRows(SMO options, Instances trainingRows, Instances testRows) throws Exception {
    options.getCapabilities().testWithFail(trainingRows);
    Instances kept = new Instances(trainingRows, trainingRows.size());
    trainingRows.stream().filter(row -> !row.classIsMissing() && row.weight() > 0).forEach(kept::add);
    if (kept.isEmpty()) {
      throw new IllegalArgumentException("No training row has a class and a weight.");
    }
    Instances passed = kept;
    Instances hidden = new Instances(testRows);
    hidden.forEach(Instance::setClassMissing);
    for (Filter filter : filters(options, kept)) {
      filter.setInputFormat(passed);
      passed = Filter.useFilter(passed, filter);
      hidden = Filter.useFilter(hidden, filter);
    }
    width = passed.numAttributes() - 1;
    training = passed.stream().map(MachineRows::vector).toArray(double[][]::new);
    labels = passed.stream().mapToInt(row -> (int) row.classValue()).toArray();
    weights = passed.stream().mapToDouble(Instance::weight).toArray();
    test = hidden.stream().map(MachineRows::vector).toArray(double[][]::new);
    if (!Arrays.stream(training).allMatch(row -> Double.isFinite(Vectors.dot(row, row)))) {
      throw new ArithmeticException("A training row is not finite.");
    }
  }

  private static List<Filter> filters(SMO options, Instances rows) {
    List<Filter> filters = new ArrayList<>(List.of(new ReplaceMissingValues()));
    for (int index = 0; index < rows.numAttributes(); index++) {
      Attribute attribute = rows.attribute(index);
      if (index != rows.classIndex() && !attribute.isNumeric()) {
        filters.add(new NominalToBinary());
        break;
      }
    }
    int scaling = options.getFilterType().getSelectedTag().getID();
    if (scaling != SMO.FILTER_NONE) {
      filters.add(scaling == SMO.FILTER_NORMALIZE ? new Normalize() : new Standardize());
    }
    return filters;
  }

  private static double[] vector(Instance row) {
    double[] values = row.toDoubleArray();
    double[] vector = Arrays.copyOf(values, values.length - 1);
    System.arraycopy(values, row.classIndex() + 1, vector, row.classIndex(), vector.length - row.classIndex());
    return vector;
  }
}
