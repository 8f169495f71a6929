export interface EvolveFlags {
  json?: boolean;
  algorithm?: string;
  instance?: string;
  representation?: string;
  preset?: string;
  population?: number;
  generations?: number;
  evaluations?: number;
  seed?: string;
  set?: string[];
  plot?: string;
}
