SELECT sum(instr(mask(note), 'nnn')), sum(instr(mask(url), 'nnn')) FROM visits;
