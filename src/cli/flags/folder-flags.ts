import { InputError } from '../../errors.js';

/** The flags of the commands that write a results folder. */
export const FOLDER_FLAGS = {
  overwrite: { type: 'boolean', describe: 'Discard the results that the folder holds' },
  report: {
    type: 'boolean',
    default: true,
    describe: 'Draw the charts and the page; --no-report skips them',
  },
  details: { type: 'boolean', describe: 'Also print every comparison, and a row for each instance' },
  open: { type: 'boolean', describe: 'Open the page in a browser' },
} as const;

export interface FolderFlags {
  json?: boolean;
  overwrite?: boolean;
  report: boolean;
  details?: boolean;
  open?: boolean;
}

export function checkFolderFlags({ open, report }: FolderFlags): void {
  if (open && !report) throw new InputError('--open needs the page, which --no-report skips.');
}
