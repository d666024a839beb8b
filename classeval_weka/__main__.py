from classeval_weka.cli.launch import run

run()
