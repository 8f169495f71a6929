import * as z from 'zod';

// The page forbids eval, which zod would try for each schema. This must run before any schema is made.
z.config({ jitless: true });
