# How the release wrote the files in saved/.

printf '#N Two pieces\n#O A. N. Author\n#C A comment, in UTF-8: ü\n#CXRLE Pos=-70,33 Gen=12\nx = 73, y = 3, rule = B36/S23\nbo68b2o$2bo67bobo$3o68bo!\n' >source
for name in pieces.rle pieces.cells pieces.lif pieces.mc pieces.json pieces.csv; do
	life convert source -o $name
	life convert source -o $name.gz
done
life convert source --to life106 -o pieces.106
rm source
life convert pulsar --to apgcode >pulsar.apgcode

life run '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' -o board.json
life convert board.json -o board.rle
life convert board.json -o board.mc
life run glider --rule B3/S23:T8,6 -g 30 -o torus.rle
life run glider --rule 'B3/S23:K8*,6' -g 30 -o klein.mc
life run glider --rule B2-a3/S12e -g 3 -o isotropic.rle
life run glider --rule B2/S34H -g 3 -o hexagonal.rle
life run glider --rule B03/S23 -g 3 -o flashing.rle
life run glider --rule B03/S23 -g 3 -o flashing.mc
life run 'o!' --rule W30 -g 5 -o wolfram.rle
life run glider -g 1e30 -o far.rle
life run glider -g 1e30 -o far.mc

life run acorn --until 1000 --checkpoint acorn-checkpoint.mc --json
life run gosper-gun --until 1e12 --checkpoint gun-checkpoint.mc --json

life census --root someroot --soups 30 -o first.txt
life census --root someroot --start 30 --soups 20 -o second.txt
life census --root highlife --rule B36/S23 --symmetry D2_+1 --soups 10 -o highlife.txt
life census --root a --rule B2/S34H --soups 40 -o hexagonal.txt
life census --root k_abc --symmetry C2_2 --soups 10 -o c2_2.txt
timeout -s INT 0.3 life census --root stopped --soups 1e9 --threads 1 -o unfinished.txt || true
