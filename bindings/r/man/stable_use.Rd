\name{stable_use}
\alias{stable_use}
\alias{stable_devices}
\title{Choose a Device and Threads}
\description{
  Work runs on the processor, with all the threads that it is worth, unless
  this function, or the environment variables \env{STABLE_CL_DEVICE} and
  \env{STABLE_CL_THREADS}, say otherwise. The number of threads changes no
  result.
}
\usage{
stable_use(device = NULL, threads = NULL)
stable_devices()
}
\arguments{
  \item{device}{\code{"cpu"}, \code{"gpu"}, \code{"auto"}, an \code{id} from
    the list of devices, or part of a name.}
  \item{threads}{the most threads that a call may use; 0 for all.}
}
\details{
  Listing devices starts the OpenCL drivers, which do not survive a fork: use
  the processor inside \code{parallel::mclapply}.
}
\value{
  \code{stable_use} gives the name of the device in use, and
  \code{stable_devices} a data frame.
}
\examples{
stable_use("cpu", threads = 2)
}
