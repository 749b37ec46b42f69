// build/site.py writes this in front of the module.
declare const LIBRARY_PEER: { script: string; parts: { url: string; size: number }[] };
