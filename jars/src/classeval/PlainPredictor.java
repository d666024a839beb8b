package classeval;

import java.util.Arrays;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.SingleClassifierEnhancer;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.AttributeSelectedClassifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.NormalizableDistance;
import weka.core.neighboursearch.LinearNNSearch;
import weka.core.neighboursearch.NearestNeighbourSearch;

/** Asks the WEKA model itself about every point. */
public final class PlainPredictor extends Predictor {
  public final Classifier model;
  private final Instances header;
  private double[][] liveRanges;
  private double[][] frozenRanges;

  public PlainPredictor(Classifier model, Instances header) {
    super(header);
    this.model = model;
    this.header = header;
  }

  @Override
  double[] distribution(double[] points, int offset) throws Exception {
    double[] values = new double[width + 1];
    for (int column = 0; column < width; column++) {
      values[attributeIndex(column)] = points[offset + column];
    }
    values[classIndex] = Double.NaN;
    Instance row = new DenseInstance(1, values);
    row.setDataset(header);
    double[] distribution = model.distributionForInstance(row);
    for (int a = 0; frozenRanges != null && a < frozenRanges.length; a++) {
      System.arraycopy(frozenRanges[a], 0, liveRanges[a], 0, frozenRanges[a].length);
    }
    return distribution;
  }

  @Override
  public void freezeRanges() throws Exception {
    Classifier inner = model;
    while (inner instanceof FilteredClassifier || inner instanceof AttributeSelectedClassifier) {
      inner = ((SingleClassifierEnhancer) inner).getClassifier();
    }
    if (inner instanceof IBk) {
      NearestNeighbourSearch search = ((IBk) inner).getNearestNeighbourSearchAlgorithm();
      if (search instanceof LinearNNSearch && search.getDistanceFunction() instanceof NormalizableDistance) {
        liveRanges = ((NormalizableDistance) search.getDistanceFunction()).getRanges();
        frozenRanges = Arrays.stream(liveRanges).map(double[]::clone).toArray(double[][]::new);
      }
    }
  }

  @Override
  public PlainPredictor copy() throws Exception {
    PlainPredictor copy = new PlainPredictor(AbstractClassifier.makeCopy(model), header);
    if (frozenRanges != null) {
      copy.freezeRanges();
    }
    return copy;
  }
}
