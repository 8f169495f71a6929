export const MAX_WORKERS = 256;
