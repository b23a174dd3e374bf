//! One input of one feature, as every interface receives it.

use boardcount::Size;

/// Each feature reads the fields that it needs.
#[derive(Clone, Default, clap::Args)]
pub struct Case {
    pub feature: String,
    pub width: usize,
    pub height: usize,
    pub mines: usize,
    /// A depth, or a number of nodes, positions or games.
    pub amount: u64,
    pub seed: u64,
    /// Holds endgame tables.
    pub folder: String,
    /// A FEN, a game, a material or a board. It goes to a driver's standard input.
    #[arg(skip)]
    pub text: String,
    /// How the table describes the input.
    #[arg(skip)]
    pub label: String,
}

impl Case {
    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn on(self, width: usize, height: usize) -> Self {
        Self { width, height, label: format!("{width}x{height}"), ..self }
    }

    /// The same case with `amount` of `unit`.
    pub fn of(self, amount: u64, unit: &str) -> Self {
        Self { amount, label: format!("{}, {amount} {unit}", self.label), ..self }
    }

    /// The command line of a driver.
    pub fn arguments(&self) -> [String; 7] {
        let Self { feature, width, height, mines, amount, seed, folder, .. } = self;
        let fields: [&dyn ToString; 7] = [feature, width, height, mines, amount, seed, folder];
        fields.map(ToString::to_string)
    }
}
