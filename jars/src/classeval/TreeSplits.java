package classeval;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.C45Split;
import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.classifiers.trees.j48.Distribution;
import weka.classifiers.trees.j48.GainRatioSplitCrit;
import weka.classifiers.trees.j48.ModelSelection;
import weka.classifiers.trees.j48.NoSplit;
import weka.core.ContingencyTables;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Chooses J48's split at each node without sorting, for rows with whole weights and no missing
 * value. Nominal attributes need no sorting, and are left to WEKA.
 */
@SuppressWarnings("serial")
final class TreeSplits extends ModelSelection {
  /** J48 makes no cut between values that are closer than this. */
  private static final double GAP = 1e-5;

  /** A row that keeps its number through WEKA's copies. */
  private static final class NumberedRow extends DenseInstance {
    final int number;

    NumberedRow(Instance row, int number) {
      super(row);
      this.number = number;
      m_Dataset = row.dataset();
    }

    @Override
    public Object copy() {
      return new NumberedRow(this, number);
    }
  }

  /** The best split of one attribute. */
  private static final class Candidate {
    int attribute;
    double gain;
    double ratio;
    /** For a nominal attribute. */
    C45Split split;
    /** For a numeric one: the largest value of the first branch, and how many cuts competed. */
    double point;
    int rivals;
  }

  private final Field splitPoint = Fields.open(C45Split.class, "m_splitPoint");
  private final Field splitGain = Fields.open(C45Split.class, "m_infoGain");
  private final Field splitRatio = Fields.open(C45Split.class, "m_gainRatio");
  private final Field splitRivals = Fields.open(C45Split.class, "m_index");
  private final Field splitWidth = Fields.open(C45Split.class, "m_complexityIndex");
  private final Field splitBranches = Fields.open(ClassifierSplitModel.class, "m_numSubsets");
  private final Field splitWeights = Fields.open(ClassifierSplitModel.class, "m_distribution");
  private final J48 options;
  private final RankedRows data;
  private final Histogram histogram;

  /** The rows must have a numeric attribute. */
  TreeSplits(J48 options, Instances training) throws ReflectiveOperationException {
    this.options = options;
    data = new RankedRows(training);
    histogram = new Histogram(data, (int) training.sumOfWeights());
  }

  /** The training rows in the form that selectModel needs. */
  static Instances numbered(Instances training) {
    Instances numbered = new Instances(training, training.size());
    for (int row = 0; row < training.size(); row++) {
      numbered.add(new NumberedRow(training.get(row), row));
    }
    return numbered;
  }

  @Override
  public ClassifierSplitModel selectModel(Instances train, Instances test) throws Exception {
    return selectModel(train);
  }

  @Override
  public ClassifierSplitModel selectModel(Instances node) throws Exception {
    Distribution all = new Distribution(node);
    if (all.total() < 2 * options.getMinNumObj() || all.total() == all.numCorrect()) {
      return new NoSplit(all);
    }
    Sample sample = new Sample(data, node.size());
    for (Instance row : node) {
      sample.add(((NumberedRow) row).number, row.weight());
    }
    sample.findClasses();
    histogram.enter(sample);
    List<Candidate> candidates = new ArrayList<>();
    for (int attribute = 0; attribute < node.numAttributes(); attribute++) {
      if (attribute != node.classIndex()) {
        Candidate found = data.isNumeric(attribute) ? bestCut(attribute, sample) : byLabel(attribute, node);
        if (found != null) {
          found.attribute = attribute;
          candidates.add(found);
        }
      }
    }
    Candidate winner = winner(candidates);
    if (winner == null) {
      return new NoSplit(all);
    }
    return winner.split != null ? winner.split : asWekas(winner, sample);
  }

  /** The highest gain ratio among those whose gain is about the average or more. */
  private Candidate winner(List<Candidate> candidates) {
    double sum = 0;
    int counted = 0;
    for (Candidate candidate : candidates) {
      // An attribute with nearly a label for each row may win, but is left out of the average.
      if (candidate.split == null || Utils.sm(data.branches[candidate.attribute], 0.3 * data.labels.length)) {
        sum += candidate.gain;
        counted++;
      }
    }
    Candidate winner = null;
    for (Candidate candidate : candidates) {
      boolean gainsEnough = counted > 0 && candidate.gain >= sum / counted - 1e-3;
      if (gainsEnough && Utils.gr(candidate.ratio, winner == null ? 0 : winner.ratio)) {
        winner = candidate;
      }
    }
    return winner;
  }

  private C45Split emptySplit(int attribute) {
    return new C45Split(attribute, options.getMinNumObj(), histogram.total, options.getUseMDLcorrection());
  }

  private Candidate byLabel(int attribute, Instances node) throws Exception {
    Candidate found = new Candidate();
    found.split = emptySplit(attribute);
    found.split.buildClassifier(node);
    found.gain = found.split.infoGain();
    found.ratio = found.split.gainRatio();
    return found.split.checkModel() ? found : null;
  }

  /** The weight that each side of a cut needs: a tenth of a class's mean, from -M up to 25. */
  private double leastWeight() {
    double tenth = 0.1 * histogram.total / data.classes;
    if (Utils.smOrEq(tenth, options.getMinNumObj())) {
      return options.getMinNumObj();
    }
    return Utils.gr(tenth, 25) ? 25 : tenth;
  }

  private Candidate bestCut(int attribute, Sample sample) {
    double least = leastWeight();
    if (Utils.sm(sample.size, 2 * least)) {
      return null;
    }
    Candidate found = new Candidate();
    int count = histogram.scoreCuts(attribute);
    int best = -1;
    double purest = Double.NEGATIVE_INFINITY;
    for (int cut = 0; cut < count; cut++) {
      int smallerSide = Math.min(histogram.weightBelow[cut], histogram.total - histogram.weightBelow[cut]);
      if (Utils.grOrEq(smallerSide, least) && histogram.valueBelow(cut) + GAP < histogram.valueAbove(cut)) {
        found.rivals++;
        // A cut that is no purer than an earlier one cannot take the lead.
        if (histogram.purity[cut] > purest) {
          purest = histogram.purity[cut];
          double gain = gainOf(purest);
          if (Utils.gr(gain, found.gain)) {
            found.gain = gain;
            best = cut;
          }
        }
      }
    }
    if (best >= 0 && options.getUseMDLcorrection()) {
      found.gain -= Utils.log2(found.rivals) / histogram.total;
    }
    if (Utils.smOrEq(found.gain, 0)) {
      return null;
    }
    double middle = (histogram.valueBelow(best) + histogram.valueAbove(best)) / 2;
    found.point = middle == histogram.valueAbove(best) ? histogram.valueBelow(best) : middle;
    double[][] sides = {{histogram.weightBelow[best]}, {histogram.total - histogram.weightBelow[best]}};
    found.ratio = new GainRatioSplitCrit().splitCritValue(new Distribution(sides), histogram.total, found.gain);
    return found;
  }

  private double gainOf(double purity) {
    double bits = purity / ContingencyTables.log2 - histogram.uncut / ContingencyTables.log2;
    return Utils.eq(bits, 0) ? 0 : bits / histogram.total;
  }

  private C45Split asWekas(Candidate cut, Sample sample) throws ReflectiveOperationException {
    double[][] weights = new double[2][data.classes];
    for (int i = 0; i < sample.size; i++) {
      int row = sample.rows[i];
      weights[data.columns[cut.attribute][row] <= cut.point ? 0 : 1][data.labels[row]] += sample.weights[i];
    }
    boolean staysBetween = options.getDoNotMakeSplitPointActualValue();
    C45Split split = emptySplit(cut.attribute);
    splitPoint.setDouble(split, staysBetween ? cut.point : data.largestUpTo(cut.attribute, cut.point));
    splitGain.setDouble(split, cut.gain);
    splitRatio.setDouble(split, cut.ratio);
    splitRivals.setInt(split, cut.rivals);
    splitWidth.setInt(split, 2);
    splitBranches.setInt(split, 2);
    splitWeights.set(split, new Distribution(weights));
    return split;
  }

  @Override
  public String getRevision() {
    return "";
  }
}
